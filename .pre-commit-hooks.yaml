# Each run reads the whole project, so one process gets all the files.
- id: canonry
  name: canonry check
  description: Audit the staged files, and the links elsewhere that the commit breaks
  entry: canonry check --hook
  language: rust
  types: [text]
  # A commit that only deletes files passes none.
  always_run: true
  require_serial: true

- id: canonry-project
  name: canonry check (whole project)
  description: Audit everything, whatever is staged
  entry: canonry check
  language: rust
  pass_filenames: false
  always_run: true

- id: canonry-fix
  name: canonry fix
  description: Apply the safe fixes to the staged Markdown files
  entry: canonry fix --hook
  language: rust
  files: (?i)\.(md|markdown|mdx)$
  require_serial: true
