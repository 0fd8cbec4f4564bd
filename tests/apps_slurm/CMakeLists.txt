tenon_add_tests(apps_slurm)
