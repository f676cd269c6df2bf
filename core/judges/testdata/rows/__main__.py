"""Prints, as JSON, what a program reads from each file in the JSON on stdin.

usage: python rows MODULE.FUNCTION [PROGRAM...]

It must be the first process of new mount, network and PID namespaces.
"""

import importlib
import json
import sys

import box

box.furnish()
module, function = sys.argv[1].split(".")
files = [box.File(each["Text"], each["Names"] or []) for each in json.load(sys.stdin)]
print(json.dumps(getattr(importlib.import_module(module), function)(files, *sys.argv[2:])))
