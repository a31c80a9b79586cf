"""What offermap knows of jobs: the catalogue, other frameworks, occupations and skills."""
