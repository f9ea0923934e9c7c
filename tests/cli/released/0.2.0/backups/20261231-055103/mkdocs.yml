site_name: Canal
nav:
  - index.md
  - locks/paddles.md
