@echo off
rem Starts Facespace from the folder that holds this script and lib\.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>nul
if not %ERRORLEVEL% == 0 goto nojava

rem The library shares out matrix work itself, so OpenBLAS need not start threads of its own.
set OPENBLAS_NUM_THREADS=1

rem Java's options hold only letters of the system's code page, which a folder's short name keeps to.
set "FOLDER=%~sdp0"

"%JAVA%" -XX:+UseSerialGC -Xmn64m -XX:MaxRAMPercentage=60 -Djava.awt.headless=true -Dorg.bytedeco.javacpp.maxPhysicalBytes=0 ^
  --enable-native-access=ALL-UNNAMED "-Dfacespace.carried=%FOLDER%networks" %JAVA_OPTS% -cp "%FOLDER%lib\*" dev.facespace.internal.cli.Main %*
exit /b %ERRORLEVEL%

:nojava
echo Facespace needs Java: install version 17 or newer. 1>&2
exit /b 2
