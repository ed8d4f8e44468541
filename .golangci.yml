version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - forbidigo
    - intrange
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        # These take a C printf format, so "%n" in a chat line would end the process.
        - pattern: '^imgui\.(Text|TextColored|TextWrapped|TextDisabled|BulletText|LabelText|SetTooltip|SetItemTooltip|LogText|DebugLog|TreeNodeStrStr|TreeNodeExStrStr|TreeNodePtr|TreeNodeExPtr|InternalTextAligned|TextBuffer\.Appendf)$'
          msg: ImGui reads this text as a printf format; use the helpers in panels/ui
        - pattern: '^implot\.(AnnotationStr|TagXStr|TagYStr)$'
          msg: ImPlot reads this text as a printf format; use the helpers in panels/ui
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
