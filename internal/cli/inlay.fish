# Completion for inlay. The last line of its answer is :0 where a file is wanted.
function __inlay_answer
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l program $words[1]
    set -e words[1]
    $program __complete $words "$typed" 2>/dev/null
end

function __inlay_offers
    set -l flag (commandline --current-token | string match --regex -- '^--[^=]+=')
    set -l offers (__inlay_answer)
    set -e offers[-1]
    printf '%s\n' "$flag"$offers
end

complete --command inlay --erase
complete --command inlay --no-files --arguments '(__inlay_offers)'
complete --command inlay --force-files --condition '__inlay_answer | string match --quiet :0'
