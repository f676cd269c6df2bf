# See docs/releasing.md. Nothing here may depend on the clock, the user or the directory.
version: 2
project_name: inlay
dist: dist/release

# So that v1.2.3 counts as later than v1.2.3-rc.1.
git:
  prerelease_suffix: "-"

snapshot:
  version_template: '{{ envOrDefault "INLAY_VERSION" (incpatch .Version) }}'

before:
  hooks:
    - tools/scripts/notices ./ansible-module dist/notices/inlay
    - tools/scripts/notices ./terraform-provider dist/notices/provider
    - go run ./tools/manual {{ .Version }} dist/share

builds:
  - &build
    id: inlay
    main: ./ansible-module
    binary: inlay
    # tools/scripts/release-test rewrites these lists, so keep each on one line.
    targets: [linux_amd64, linux_arm64, linux_arm_6, linux_ppc64le, linux_s390x, darwin_amd64, darwin_arm64, freebsd_amd64, freebsd_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    # A fixed date, as goreleaser reads no commit date in a repository that has no remote.
    mod_timestamp: "1577836800"
  - <<: *build
    id: provider
    main: ./terraform-provider
    binary: terraform-provider-inlay_v{{ .Version }}
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]

archives:
  - id: inlay
    ids: [inlay]
    formats: [tar.gz]
    name_template: inlay_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    builds_info: &program { owner: root, group: root, mode: 0755 }
    files:
      - src: LICENSE
        info: &text { owner: root, group: root, mode: 0644, mtime: "2020-01-01T00:00:00Z" }
      - { src: dist/notices/inlay, dst: NOTICES, info: *text }
      - { src: dist/share/**/*, dst: share, info: *text }
  - id: provider
    ids: [provider]
    formats: [zip]
    name_template: terraform-provider-inlay_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    builds_info: *program
    files:
      - { src: LICENSE, info: *text }
      - { src: dist/notices/provider, dst: NOTICES, info: *text }

nfpms:
  - ids: [inlay]
    formats: [deb, rpm, apk]
    file_name_template: inlay_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    description: Set values into a config file, and leave every other byte alone
    homepage: https://github.com/inlay-config/inlay
    maintainer: The Inlay authors
    license: Apache-2.0
    section: admin
    priority: optional
    mtime: "2020-01-01T00:00:00Z"
    rpm: { buildhost: localhost }
    contents:
      - { src: dist/share/man/man1/inlay.1.gz, dst: /usr/share/man/man1/inlay.1.gz, file_info: *text }
      - { src: dist/share/bash-completion/completions/inlay, dst: /usr/share/bash-completion/completions/inlay, file_info: *text }
      - { src: dist/share/fish/vendor_completions.d/inlay.fish, dst: /usr/share/fish/vendor_completions.d/inlay.fish, file_info: *text }
      - { src: &zsh dist/share/zsh/site-functions/_inlay, dst: /usr/share/zsh/vendor-completions/_inlay, file_info: *text, packager: deb }
      - { src: *zsh, dst: /usr/share/zsh/site-functions/_inlay, file_info: *text, packager: rpm }
      - { src: *zsh, dst: /usr/share/zsh/site-functions/_inlay, file_info: *text, packager: apk }
      - { src: LICENSE, dst: /usr/share/doc/inlay/copyright, file_info: *text }
      - { src: dist/notices/inlay, dst: /usr/share/doc/inlay/NOTICES, file_info: *text }

# These are no SBOMs. This is the one step of goreleaser's free edition that runs
# a command after all the builds, and releases the files that it leaves.
sboms:
  - id: collections
    artifacts: any
    cmd: ../../tools/scripts/release-extras
    args: ["{{ .Version }}", .]
    documents:
      - inlay-config-{{ .Version }}.tar.gz
      - inlay-config-all-{{ .Version }}.tar.gz
      - inlay_{{ .Version }}_linux_*.bin
      - openstack-config_template-{{ .Version }}.tar.gz
      - inlay-pulumi-{{ .Version }}.tgz
      - inlay_{{ .Version }}_SHA256SUMS

# A Terraform registry wants the provider's files in this list, and no others.
checksum:
  name_template: terraform-provider-inlay_{{ .Version }}_SHA256SUMS
  ids: [provider]
  extra_files: &manifest
    - glob: dist/release/*_manifest.json

signs:
  - &sign
    id: provider
    artifacts: checksum
    args: [--batch, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]
  - <<: *sign
    id: collections
    artifacts: sbom

release:
  github: { owner: inlay-config, name: inlay }
  prerelease: auto
  extra_files: *manifest

changelog:
  sort: asc
