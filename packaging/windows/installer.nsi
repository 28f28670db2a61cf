; Installs for the one user, with no administrator. makensis is given VERSION, FILES, ICON and OUT.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

Name "Farvox"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Farvox"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Farvox"
!define LINK_KEY "Software\Classes\farvox"

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\farvox.exe"
!define MUI_WELCOMEPAGE_TEXT "Farvox will be installed for you alone, in $INSTDIR. That needs no administrator."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Farvox will be removed. Your worlds, key and settings stay in $LOCALAPPDATA\farvox."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that runs cannot be deleted, so nothing is taken from under it. Nothing but what was installed is deleted.
!macro RemoveFiles
    try_again:
    ClearErrors
    IfFileExists "$INSTDIR\farvox.exe" 0 +3
    FileOpen $0 "$INSTDIR\farvox.exe" a
    FileClose $0
    IfErrors is_running
    IfFileExists "$INSTDIR\farvox-server.exe" 0 is_closed
    FileOpen $0 "$INSTDIR\farvox-server.exe" a
    FileClose $0
    IfErrors 0 is_closed
    is_running:
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close Farvox and its server first." /SD IDCANCEL IDRETRY try_again
    Abort
    is_closed:
    Delete "$INSTDIR\farvox.exe"
    Delete "$INSTDIR\farvox-server.exe"
    Delete "$INSTDIR\README.txt"
    RMDir /r "$INSTDIR\share\farvox"
    RMDir "$INSTDIR\share"
!macroend

Section
    !insertmacro RemoveFiles
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Farvox.lnk" "$INSTDIR\farvox.exe"

    ; Clicking an invitation joins.
    WriteRegStr HKCU "${LINK_KEY}" "" "URL:Farvox invitation"
    WriteRegStr HKCU "${LINK_KEY}" "URL Protocol" ""
    WriteRegStr HKCU "${LINK_KEY}\shell\open\command" "" '"$INSTDIR\farvox.exe" -- "%1"'

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Farvox"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\farvox.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveFiles
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Farvox.lnk"
    DeleteRegKey HKCU "${LINK_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
