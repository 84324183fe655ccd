"""Deals as people write them: text, spreadsheets and codes. It knows of cards, and of no game.

`reading` leads a text through the others:

    files, python_values → text → spreadsheet or lines (spelling, titles) → grouping → dealer

Nothing is guessed: whatever could be read as two different deals is refused, with the cure.
"""
