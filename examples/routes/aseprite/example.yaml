version: tenon.workflow/1
axes:
  scale: [1, 8]
nodes:
  # Stands in for saving from Aseprite. With a file of your own, write `sprite: hero.aseprite`.
  save:
    route: tenon.command/1
    with:
      files: {ball.hex: ball.hex}
      shell: sed 's/#.*//' ball.hex | tr -d ' \n' | basenc --base16 --decode > ball.aseprite
      outputs: {sprite: ball.aseprite}
  sheet:
    route: tenon.aseprite/1
    with:
      sprite: "${{ nodes.save.outputs.sprite }}"
      tags: [bounce]
      scale: "${{ axes.scale }}"
      padding: 1
      frame_name: "{tag}-{tagframe}"
    require:
      - values.frames == 2
