version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - mirror
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    # Imports run one way, and the core does no I/O.
    depguard:
      rules:
        core:
          files: ["**/core/**", "!**/core/tools/**", "!$test"]
          deny:
            - { pkg: os, desc: the core does no I/O }
            - { pkg: net/http, desc: the core does no I/O }
            - { pkg: github.com/hashicorp, desc: the core knows no frontend }
        merge:
          files: ["**/core/internal/merge/**", "!$test"]
          deny:
            - { pkg: github.com/inlay-config/inlay/core/internal/format/, desc: the merge knows no format }
        formats:
          files: ["**/core/internal/format/**", "!$test"]
          deny:
            - { pkg: github.com/inlay-config/inlay/core/internal/merge, desc: a format knows no merge rule }
        module:
          files: ["**/ansible-module/**", "**/internal/cli/**", "**/internal/request/**", "**/internal/run/**"]
          deny:
            - { pkg: github.com/hashicorp, desc: the module binary links no Terraform code }
        yaml:
          files: ["!**/core/internal/format/yaml/**", "!$test"]
          deny:
            - { pkg: gopkg.in/yaml.v3, desc: only the YAML format knows its parser }
    gocritic:
      # It mistakes strings.Contains("+-", sign) for a slip.
      disabled-checks: [argOrder]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # A method that implements an interface is documented there.
      - linters: [revive]
        text: "^exported: exported method"
        path: internal/

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
  build-tags: [boot]
