; What Tauri's Windows installer leaves undone: Open With, the path, and the data folder.

!define PROVISO_TYPE "Proviso.Contract"

; Tauri's own file associations would make Proviso the default program. This only adds it to Open With.
!macro OpenWith ACTION
  !insertmacro ${ACTION} ".pdf"
  !insertmacro ${ACTION} ".docx"
  !insertmacro ${ACTION} ".doc"
  !insertmacro ${ACTION} ".rtf"
  !insertmacro ${ACTION} ".odt"
!macroend
!macro Offer EXTENSION
  WriteRegStr SHCTX "Software\Classes\${EXTENSION}\OpenWithProgids" "${PROVISO_TYPE}" ""
!macroend
!macro Withdraw EXTENSION
  DeleteRegValue SHCTX "Software\Classes\${EXTENSION}\OpenWithProgids" "${PROVISO_TYPE}"
!macroend

; Takes the program's folder out of the system's path, and appends ADDED. PowerShell does it, since
; NSIS would cut a long path short. The folder goes in a variable, so that it is never read as code.
!macro SetPath ADDED
  System::Call 'kernel32::SetEnvironmentVariable(t "PROVISO_FOLDER", t "$INSTDIR")'
  nsExec::Exec `"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -Command "\
    $$ErrorActionPreference = 'Stop'; \
    $$key = [Microsoft.Win32.Registry]::LocalMachine.OpenSubKey('SYSTEM\CurrentControlSet\Control\Session Manager\Environment', $$true); \
    $$others = @($$key.GetValue('Path', '', 'DoNotExpandEnvironmentNames').Split(';') | Where-Object { $$_ -and $$_ -ne $$env:PROVISO_FOLDER }); \
    if ($$others) { $$key.SetValue('Path', [string](($$others + ${ADDED}) -join ';'), 'ExpandString') }"`
  Pop $0
  ; WM_SETTINGCHANGE to every window, so that a new terminal sees it.
  SendMessage 0xFFFF 0x1A 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro NSIS_HOOK_POSTINSTALL
  WriteRegStr SHCTX "Software\Classes\${PROVISO_TYPE}\shell\open\command" "" '"$INSTDIR\proviso-desktop.exe" "%1"'
  !insertmacro OpenWith Offer
  !insertmacro SetPath "$$env:PROVISO_FOLDER"
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  DeleteRegKey SHCTX "Software\Classes\${PROVISO_TYPE}"
  !insertmacro OpenWith Withdraw
  !insertmacro SetPath "@()"
  ; The data folder is not named after the bundle, so Tauri's "delete the application data" misses it.
  ${If} $DeleteAppDataCheckboxState = 1
  ${AndIf} $UpdateMode <> 1
    SetShellVarContext current
    RMDir /r "$LOCALAPPDATA\proviso"
  ${EndIf}
!macroend
