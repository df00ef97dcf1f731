; Tauri's own file associations would make Proviso the default program. These add it to Open With.
!macro NSIS_HOOK_POSTINSTALL
  !define PROVISO_KEY "Software\Classes\Applications\proviso-desktop.exe"
  WriteRegStr SHCTX "${PROVISO_KEY}" "FriendlyAppName" "Proviso"
  WriteRegStr SHCTX "${PROVISO_KEY}\shell\open\command" "" '"$INSTDIR\proviso-desktop.exe" "%1"'
  WriteRegStr SHCTX "${PROVISO_KEY}\SupportedTypes" ".pdf" ""
  WriteRegStr SHCTX "${PROVISO_KEY}\SupportedTypes" ".docx" ""
!macroend

; The data folder is not named after the bundle, so Tauri's "delete the application data" misses it.
!macro NSIS_HOOK_POSTUNINSTALL
  DeleteRegKey SHCTX "Software\Classes\Applications\proviso-desktop.exe"
  ${If} $DeleteAppDataCheckboxState = 1
  ${AndIf} $UpdateMode <> 1
    SetShellVarContext current
    RMDir /r "$LOCALAPPDATA\proviso"
  ${EndIf}
!macroend
