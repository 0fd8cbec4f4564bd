# A mesh on a turntable, as a video with a title. After `--set title=...`, no frame is rendered again.
version: tenon.workflow/1
inputs:
  mesh: {type: file, default: house.obj}    # or STL, PLY, glTF, FBX
  title: A small house
  frames: 24                                # for one turn
  samples: 16
  width: 480                                # a multiple of 8

nodes:
  studio:
    route: tenon.blender/1
    with:
      imports: [{file: "${{ inputs.mesh }}", name: Model, fit: 2}]
      script: studio.py
      parameters: {frames: "${{ inputs.frames }}"}

  render:
    route: tenon.blender.render/1
    with:
      scene: ${{ nodes.studio.outputs.blend }}
      frames: all
      samples: ${{ inputs.samples }}
      resolution: ["${{ inputs.width }}", "${{ inputs.width * 3 / 4 }}"]
    resources: {cpus: 2}

  title:
    route: tenon.inkscape/1
    with:
      drawing: title.svg
      text: {caption: "${{ inputs.title }}"}
      formats: [png]
      width: ${{ inputs.width }}

  video:
    route: tenon.ffmpeg/1
    with:
      frames: ${{ nodes.render.outputs.images }}
      frame_rate: ${{ nodes.render.values.fps }}
      media: ${{ nodes.title.outputs.png }}
      filters: "[0][1]overlay=0:H-h"
      format: mp4
      video: {crf: 18}
