# Adds the plugin to a DeepSeek Harness profile. docs/dsh.md lists its settings.
- insert:
    - id: gandi
      name: gandi-studio/dsh
