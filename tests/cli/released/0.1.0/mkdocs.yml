site_name: Orchard
docs_dir: handbook
