<?xml version="1.0" encoding="UTF-8"?>
<!-- Two cuts from one file, with only the elements that Tenon reads: too few for Premiere.
     A second is 254016000000 ticks. -->
<PremiereData Version="3">
  <Sequence ObjectUID="teaser">
    <Name>Teaser</Name>
    <TrackGroups><TrackGroup><Second ObjectRef="1"/></TrackGroup></TrackGroups>
  </Sequence>
  <VideoTrackGroup ObjectID="1">
    <TrackGroup><Tracks><Track ObjectURef="v1"/></Tracks><FrameRate>10160640000</FrameRate></TrackGroup>
    <FrameRect>0,0,1920,1080</FrameRect>
  </VideoTrackGroup>
  <VideoClipTrack ObjectUID="v1">
    <ClipTrack>
      <ClipItems><TrackItems><TrackItem ObjectRef="10"/><TrackItem ObjectRef="20"/></TrackItems></ClipItems>
    </ClipTrack>
  </VideoClipTrack>

  <VideoClipTrackItem ObjectID="10">
    <ClipTrackItem>
      <TrackItem><Start>0</Start><End>508032000000</End></TrackItem>
      <SubClip ObjectRef="11"/>
    </ClipTrackItem>
  </VideoClipTrackItem>
  <SubClip ObjectID="11"><Name>Arrival</Name><Clip ObjectRef="12"/></SubClip>
  <VideoClip ObjectID="12">
    <Clip><Source ObjectRef="2"/><InPoint>0</InPoint><OutPoint>508032000000</OutPoint></Clip>
  </VideoClip>

  <VideoClipTrackItem ObjectID="20">
    <ClipTrackItem>
      <TrackItem><Start>508032000000</Start><End>1270080000000</End></TrackItem>
      <SubClip ObjectRef="21"/>
    </ClipTrackItem>
  </VideoClipTrackItem>
  <SubClip ObjectID="21"><Name>Quay</Name><Clip ObjectRef="22"/></SubClip>
  <VideoClip ObjectID="22">
    <Clip><Source ObjectRef="2"/><InPoint>2540160000000</InPoint><OutPoint>3302208000000</OutPoint></Clip>
  </VideoClip>

  <VideoMediaSource ObjectID="2"><MediaSource><Media ObjectURef="harbour"/></MediaSource></VideoMediaSource>
  <Media ObjectUID="harbour"><FilePath>D:\Footage\harbour.mov</FilePath></Media>
</PremiereData>
