@echo off
rem Runs Catalog as Code. CATALOG_OPTS holds extra options for the JVM.
setlocal DisableDelayedExpansion
for %%H in ("%~dp0..") do set "CATALOG_DIR=%%~fH"

set "CATALOG_JAVA="
if defined JAVA_HOME goto fromHome
for %%J in (java.exe) do set "CATALOG_JAVA=%%~$PATH:J"
if defined CATALOG_JAVA goto found
>&2 echo error[no-java]: there is no java on PATH
goto unusable

:fromHome
set "CATALOG_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%CATALOG_JAVA%" goto found
>&2 echo error[no-java]: JAVA_HOME has no bin\java.exe
goto unusable

:found
rem Java 17 is the first to know the second option.
"%CATALOG_JAVA%" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if %ERRORLEVEL% equ 0 goto usable
>&2 echo error[no-java]: "%CATALOG_JAVA%" is too old, or does not start
goto unusable

:usable
if "%~1"=="--archive-classes" goto archive
set "CATALOG_ARCHIVE="
if exist "%CATALOG_DIR%\classes.jsa" set CATALOG_ARCHIVE="-XX:SharedArchiveFile=%CATALOG_DIR%\classes.jsa" -Xlog:disable
"%CATALOG_JAVA%" "@%CATALOG_DIR%\lib\jvm.options" %CATALOG_ARCHIVE% %CATALOG_OPTS% "-Dcatalog.home=%CATALOG_DIR%" -cp "%CATALOG_DIR%\lib\*" dev.catalogascode.cli.Main %*
exit /b %ERRORLEVEL%

:archive
"%CATALOG_JAVA%" -cp "%CATALOG_DIR%\lib\*" dev.catalogascode.cli.ClassArchive "%CATALOG_DIR%" "%CATALOG_DIR%\classes.jsa"
exit /b %ERRORLEVEL%

:unusable
>&2 echo   Install Java 17 or newer, and put it on PATH or set JAVA_HOME.
exit /b 1
