version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocritic:
      enabled-checks: [initClause]
    lll:
      line-length: 140
      tab-width: 4
    misspell:
      locale: UK
      ignore-rules: [analyze, color, colors, center, gray, materialized, normalize, normalized, license, sanitize]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofumpt]
  settings:
    gofumpt:
      module-path: ridgeline # with no dot in it, it would be taken for the standard library
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
