version: tenon.workflow/1
nodes:
  # Stands in for saving from Premiere. With a file of your own, write `project: film.prproj`.
  save:
    route: tenon.command/1
    with:
      files: {teaser.xml: teaser.xml}
      shell: gzip --no-name < teaser.xml > teaser.prproj
      outputs: {project: teaser.prproj}
  cut:
    route: tenon.premiere/1
    with:
      project: "${{ nodes.save.outputs.project }}"
      sequence: Teaser
      expect:
        frame_rate: 25
        duration: 5
        clips:
          - {name: Arrival, track: V1, start: 0, end: 2}
          - {source: harbour.mov, start: "00:00:02:00", source_in: 10}
        other_clips: false
    require:
      - values.gaps == 0
