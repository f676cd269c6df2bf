# Reads {text, data}, whose data is {"l": [strings]}, and prints those that Psych takes for something else.
require "json"
require "yaml"

given = JSON.parse($stdin.read)
items = YAML.parse(given["text"]).root.children[1].children
strings = given["data"]["l"]
abort "read #{items.size} items of #{strings.size}" if items.size != strings.size
items.zip(strings) do |item, string|
  puts string if item.to_ruby != string
rescue ArgumentError
  puts string
end
