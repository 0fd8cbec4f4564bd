"""The script that an application runs to start a driver written in Python."""

import importlib
import os
import sys

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.abspath("tenon-driver"))
importlib.import_module("tenon_driver").run("tenon_main")
