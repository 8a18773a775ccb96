"""How the names of Workbench's own files end. The window needs these before the engine has loaded."""

MODEL_ENDING = ".wbmodel"
PROJECT_ENDING = ".wbproject"
