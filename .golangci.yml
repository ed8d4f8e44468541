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
        # These take the format of a number. A test in panels/ui holds both lists against the binding.
        - pattern: '^imgui\.((Drag|Input|Slider|VSlider)(Float|Scalar|Double|Angle)[234N]?V|(Drag|Slider|VSlider)Int[234]?V|Drag(Float|Int)Range2V|ValueFloatV|Internal\w*(Format|DataTypeApplyFromText|DragBehavior|SliderBehavior|TempInputScalar)\w*)$'
          msg: ImGui reads this argument as a printf format; use ui.Slider, or add a helper to panels/ui
        - pattern: '^implot\.(AnnotationStr|TagXStr|TagYStr|(Annotation|Tag)Collection\.Append|SetupAxisFormatStr|Colormap(Scale|Slider)V|PlotHeatmap\w+V|PlotPieChart\w+StrV)$'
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
