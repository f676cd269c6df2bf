action: inlay.config.template
args: {autoescape: true}
vars:
  vaulted: !vault |
    $ANSIBLE_VAULT;1.1;AES256
    30633035356235613663656263363033306265383934653665626665323366396131343731333339
    6536336230323861326132346362393534366361373232650a636166343364323930343736356635
    61666431373930326335316438333531613032643332326266303266666463343165356339303363
    3939626239333730370a306364633938396465383334373132333664303737626561366639666630
    3138
  script: "#!/bin/sh\necho a: b\n"
  hosts_list: [a, "no"]
  port: 80
  digits: "8080"
  hostile: "x\nadmin: true"
  raw: !unsafe "{{ port }}"
  nothing:
  lazy: ["{{ port }}", "{{ nobody }}"]
  part: part.j2
files:
  templates/part.j2: "included: {{ item | default(hostile) }}\n"
  templates/outer.j2: "{% include 'part.j2' %}\n"
  templates/macros.j2: "{% macro pair(k, v) %}{{ k }}: {{ v }}{% endmacro %}{% set table = {'k': 'no'} %}"
  templates/base.j2: "first: {{ digits }}\n{% block body %}\nbase: {{ digits }}\n{% endblock %}\n"
  templates/broken.j2: "hunter2\n{{ a b }}\n"
cases:
  - name: each kind of place
    template: |
      # {{ hostile }}
      value: {{ script }}
      quoted: '{{ hosts_list }}'
      number: {{ port }}
      text: {{ digits }}
      url: http://{{ hosts_list[0] }}:{{ port }}/
      flow: [{{ hosts_list[1] }}, {{ port + 1 }}]
      {{ hosts_list[1] }}: {{ nothing }}
    want: |
      # x admin: true
      value: |
        #!/bin/sh
        echo a: b
      quoted:
        - a
        - "no"
      number: 80
      text: "8080"
      url: http://a:80/
      flow: ["no", 81]
      "no": null
  - name: XML
    ext: xml
    template: '<a k="{{ hostile }}"><b>{{ hosts_list }}</b>{% if port %}<c>{{ "<&" }}</c>{% endif %}</a>'
    args: {config_overrides: {a: {"@port": "{{ port }}"}}}
    want: '<a k="x&#10;admin: true" port="80"><b>a</b><b>no</b><c>&lt;&amp;</c></a>'
  - {name: XML with nothing to merge, ext: xml, args: {autoescape: false}, template: "<a/><b>{{ port }}", want: "<a/><b>80"}
  - name: XML with the same data
    ext: xml
    args: {compare: data}
    template: <a j="1" k="{{ port }}"></a>
    old: "<a k='80' j='1'/>\n"
  - {name: JSON, ext: json, template: "{\"a\": \"{{ hostile }}\", \"b\": {{ port }}}", want: "{\"a\": \"x\\nadmin: true\", \"b\": 80}"}
  - {name: TOML, ext: toml, template: "a = {{ hosts_list }}\n", want: "a = [\"a\", \"no\"]\n"}
  - {name: INI, ext: ini, template: "[s]\na = {{ hosts_list }}\n", want: "[s]\na = a,no\n"}
  - {name: INI refuses a second line, ext: ini, template: "[s]\n\na = {{ 'hunter2\\nb = 1' }}\n", fails: [s.a, ini_multilines]}
  - {name: then overrides, template: "a: {{ hosts_list }}\n", args: {config_overrides: {a: {$remove: [a]}}}, want: "a:\n  - \"no\"\n"}
  - name: loops, conditions and whitespace control
    template: "a:\n{% for h in hosts_list if h %}\n  - {{ h -}}   \n  {{- loop.index }}\n  - {{ h }}\n{% endfor %}\n{%- if port > 80 %}b: 1{% endif %}\n"
    want: "a:\n  - a1\n  - a\n  - no2\n  - \"no\"\n"
  - {name: raw and comments, template: "{# {{ nobody }} #}a: '{% raw %}{{ port }}{% endraw %}'\nb: {{ raw }}\n", want: "a: '{{ port }}'\nb: \"{{ port }}\"\n"}
  - {name: after a dollar, template: "a: ${{ port }} $${{ port }}\n", want: "a: $80 $$80\n"}
  - {name: vault, template: "a: {{ vaulted }}\n", want: "a: \"hunter2: #x\"\n"}
  - name: generators, ranges, tuples and print
    ext: json
    template: "[{{ hosts_list | map('upper') }}, {{ range(2) }}, {{ 1, 2 }}, {{ {'b': 1, 'a': 2}.keys() }}, {% print digits %}]"
    want: '[["A", "NO"], [0, 1], [1, 2], ["b", "a"], "8080"]'
  - {name: a lone expression, template: "{{ {'a': hosts_list[1]} }}\n", want: "a: \"no\"\n"}
  - {name: CRLF, template: "a: {{ digits }}\r\nb: {{ script }}\r\n", args: {newline_sequence: "\r\n"}, want: "a: \"8080\"\r\nb: |\r\n  #!/bin/sh\r\n  echo a: b\r\n"}
  - name: delimiters
    template: "<% if true %>a: (( digits ))<% endif %> # {{ b }}\n"
    args: {variable_start_string: "((", variable_end_string: "))", block_start_string: "<%", block_end_string: "%>"}
    want: "a: \"8080\" # {{ b }}\n"
  - name: a header, which reaches includes
    template: "#jinja2:block_start_string:'[%', block_end_string:'%]'\na: {{ digits }}\n[% include 'part.j2' %]\n"
    want: "a: \"8080\"\nincluded: |-\n  x\n  admin: true\n"
  - name: includes, nested, computed, listed and missing
    template: "{% for item in ['1'] %}{% include 'outer.j2' with context %}{% endfor %}\n\n---\n{% include ['nowhere', part] %}\n{% include 'nowhere' ignore missing %}\n"
    want: "included: \"1\"\n---\nincluded: |-\n  x\n  admin: true\n"
  - name: inheritance
    template: "{% extends 'base.j2' %}{% block body %}{{ super() }}child: {{ digits }}\n{% endblock %}\n"
    want: "first: \"8080\"\nbase: \"8080\"\nchild: \"8080\"\n"
  - name: a recursive loop
    template: "{% for n in [['1', [['2', []]]]] recursive %}\n- {{ n[0] }}\n{% if n[1] %}- {{ loop(n[1]) | trim | indent(2) }}\n{% endif %}{% endfor %}"
    want: "- \"1\"\n- - \"2\"\n"
  - name: macros give what plain Jinja gives
    template: |
      {% from 'macros.j2' import pair as two %}{% import 'macros.j2' as lib %}
      {% macro lines(n) %}
      a: {{ n }}
      b: {{ caller() if caller else n | length }}
      {% endmacro %}
      {% call lines(digits) %}{{ digits }}{% endcall %}
      {{ two('c', digits) }}
      {{ lib.pair('D', digits) | lower }}
      {% set made = two('e', 1) %}{{ made }}
    want: "a: 8080\nb: 8080\nc: 8080\nd: 8080\ne: 1\n"
  - name: an imported variable is a value
    template: "{% from 'macros.j2' import table %}{% import 'macros.j2' as lib %}a: {{ table.get('k') }}\nb: {{ lib.table.get('k') }}\n"
    want: "a: \"no\"\nb: \"no\"\n"
  - name: block set and filter blocks give what plain Jinja gives
    template: |
      {% set body %}a: {{ digits }}{% endset %}
      {% set loud | replace('b', 'c', count=1) %}b: {{ port }}{% endset %}
      {{ body }}
      {{ loud }}
      size: {{ body | length }}
      as_value: {{ body | string }}
      {% filter upper %}d: {{ hosts_list[0] }}
      {% include 'macros.j2' %}{% endfilter %}
      after: {{ digits }}
    want: "a: 8080\nc: 80\nsize: 7\nas_value: \"a: 8080\"\nD: A\nafter: \"8080\"\n"
  - name: a block set's name may hold a value elsewhere
    template: |
      {% set x -%}   a: 1{%- endset -%}
      {% set x = x | upper %}
      {{ x }}
      {% for x in [digits] %}b: {{ x }}
      {% endfor %}
      {% set x = hostile %}{% set y = x | trim %}
      c: {{ y if true }}
      {% if false %}{% set digits %}1{% endset %}{% set unset %}1{% endset %}{% endif %}
      d: {{ digits }}
      e: {{ unset | default('no') }}
      {% set ns = namespace() %}{% set ns.text %}f: 1{% endset %}{% set empty %}{% endset %}
      {{ ns.text }}{{ empty }}
    want: "A: 1\nb: \"8080\"\nc: |-\n  x\n  admin: true\nd: \"8080\"\ne: \"no\"\nf: 1\n"
  - name: line statements
    template: "#jinja2:line_statement_prefix:'%'\n% set x\na: {{ digits }}\n% endset\n{{ x }}b: {{ digits }}\n"
    want: "a: 8080\nb: \"8080\"\n"
  - name: lower makes a boolean of a boolean only
    template: "a: {{ true | lower }}\nb: {{ 'no' | bool | string | lower }}\nc: '{{ true | lower }}'\nd: {{ 'True' | lower }}\ne: {{ 'N' ~ 'O' | lower }}\n"
    want: "a: true\nb: false\nc: 'true'\nd: \"true\"\ne: \"No\"\n"
  - name: filters that make text
    template: |
      {{ 'note' | comment }}
      a: {{ digits | safe }}
      b: {{ hosts_list | ansible.builtin.to_json }}
      c: {{ [1] | to_yaml | trim }}
      d: {{ hosts_list | to_json if port else '[]' }}
      e:
        {{ {'k': 1, 'l': 2} | to_nice_yaml | trim | indent(2) }}
      f: {{ [1] | to_json | string }}
    want: "#\n# note\n#\na: 8080\nb: [\"a\", \"no\"]\nc: [1]\nd: [\"a\", \"no\"]\ne:\n  k: 1\n  l: 2\nf: \"[1]\"\n"
  - name: an inline if
    template: "a: [{% for h in hosts_list %}{{ h }}{{ ', ' if not loop.last }}{% endfor %}]\n{{ '#' if port else '' }}b: 1\nc: x{{ port if false }}\nd: {{ 'no' if port else 'yes' }}\n"
    want: "a: [a, \"no\"]\n#b: 1\nc: x\nd: \"no\"\n"
  - {name: undefined, template: "a: {{ nobody }}\n", fails: [nobody, undefined]}
  - {name: undefined within, template: "a: {{ {'k': [nobody]} }}\n", fails: [nobody, undefined]}
  - {name: undefined in a variable, template: "a: {{ lazy }}\n", fails: [nobody, undefined]}
  - {name: omit, template: "a: {{ omit }}\n", fails: [line 1, omit]}
  - {name: a list within text, template: "{% if true %}\n\n{% endif %}\na: x{{ ['hunter2'] }}\n", fails: [the expression on line 4]}
  - {name: not data, template: "a: {{ template_run_date - template_mtime }}\n", fails: [line 1, timedelta]}
  - {name: bad Jinja, template: "#jinja2:trim_blocks:True\nhunter2\n{{ a b }}\n", fails: [line 3]}
  - {name: an unclosed tag, template: "hunter2\n{{ a\n", fails: [line 2]}
  - {name: bad Jinja in an include, template: "{% include 'broken.j2' %}\n", fails: [broken.j2, line 2]}
  - {name: a missing include, template: "{% include 'nowhere.j2' %}\n", fails: [nowhere.j2]}
  - {name: text or value, template: "a: {{ port | to_json if port else digits }}\n", fails: [line 1, cannot handle]}
  - {name: a filter on super, template: "{% extends 'base.j2' %}{% block body %}{{ super() | replace('8', '9') }}{% endblock %}", fails: [cannot handle]}
  - {name: logic on a block, template: "{% block b %}a: {{ port }}\n{% endblock %}{% if '80' in self.b() %}b: 1{% endif %}\n", fails: [cannot handle]}
  - {name: without context, template: "{% include 'part.j2' without context %}\n", fails: [cannot handle]}
  - {name: content, args: {content: "a: 1"}, fails: [autoescape needs a src]}
  - {name: with vars, template: "", args: {vars: {}}, fails: [excludes vars]}
  - {name: no format, ext: txt, template: "{{ port }}", fails: [config_type]}
