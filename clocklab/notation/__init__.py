"""Deals as people write them: text, spreadsheets and codes. It knows of cards, and of no game.

`reading` takes a text from `files` or `python_values`. It is read as a `spreadsheet` (`csv_rows`,
`column_headings`) or as `lines` (`spelling`, `titles`). `grouping` finds the rows of each deal, and
`dealing_order` puts their cards in order or names the `mistakes`.

Nothing is guessed: whatever could be read as two different deals is refused, with the cure.
"""
