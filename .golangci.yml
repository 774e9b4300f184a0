version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, wastedassign]
run:
  tests: true
