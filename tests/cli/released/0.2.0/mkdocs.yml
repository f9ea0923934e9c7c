site_name: Canal
nav:
  - index.md
  - gates/paddles.md
