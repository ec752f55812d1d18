"""Draws and composes Ember's assets: run `python3 -m art` in the game's folder.

Needs Pillow, numpy, fonttools and the program oggenc.
"""
