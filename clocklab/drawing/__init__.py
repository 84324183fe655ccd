"""Pictures as SVG. Only `png_and_pdf` uses matplotlib, and nothing here knows of Jupyter."""
