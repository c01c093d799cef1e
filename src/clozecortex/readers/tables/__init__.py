"""Stimulus lists, reading times, participants and features of words."""
