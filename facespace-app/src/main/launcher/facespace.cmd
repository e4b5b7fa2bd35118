@echo off
rem Starts Facespace from the folder that holds this script and lib\.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if not defined JAVA_HOME where /q java || (echo Facespace needs Java: install version 17 or newer. 1>&2 & exit /b 2)
"%JAVA%" -XX:+UseSerialGC -Xmn64m -XX:MaxRAMPercentage=60 -Djava.awt.headless=true -Dorg.bytedeco.javacpp.maxPhysicalBytes=0 ^
  --enable-native-access=ALL-UNNAMED "-Dfacespace.carried=%~dp0networks" %JAVA_OPTS% -cp "%~dp0lib\*" dev.facespace.app.cli.Main %*
exit /b %ERRORLEVEL%
