import sys

from pacgui.cli import main

sys.exit(main())
