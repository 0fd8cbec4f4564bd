# A small copy of each clip in a folder, for editing, and one sheet that shows them all.
# Drop your own clips into clips/: only the new ones are encoded.
#
# The samples there are raw grey video, a character to a pixel, so a text editor shows their frames.
version: tenon.workflow/1

inputs:
  height: 180                       # --set height=540
  columns: 4

axes:
  clip: {glob: "clips/*"}

nodes:
  proxy:
    route: tenon.ffmpeg/1
    with:
      media: ${{ axes.clip }}
      name: ${{ axes.clip.stem }}
      filters: scale=-2:<height>
      parameters: {height: "${{ inputs.height }}"}
      video: {crf: 28, preset: veryfast, g: 12}
      audio: {b: 96k}
      container: {movflags: +faststart}

  thumbnail:                        # the middle frame, in a cell of one size, above the clip's name
    route: tenon.ffmpeg/1
    with:
      media: ${{ nodes.proxy.outputs.media }}
      start: ${{ floor(nodes.proxy.values.frames / 2) / nodes.proxy.values.frame_rate }}
      filters: >-
        scale=240:135:force_original_aspect_ratio=decrease, format=rgb24,
        pad=240:160:(ow-iw)/2:(135-ih)/2, setsar=1,
        drawtext=text=<caption>:fontsize=13:fontcolor=white:x=4:y=141
      parameters: {caption: "${{ axes.clip.name }}"}
      format: png

  sheet:
    route: tenon.ffmpeg/1
    with:
      frames: ${{ all(nodes.thumbnail.outputs.media) }}
      filters: tile=<columns>x<rows>:padding=8:margin=8
      parameters:
        columns: ${{ inputs.columns }}
        rows: ${{ ceil(len(all(axes.clip)) / inputs.columns) }}
      format: png
      name: contact-sheet
