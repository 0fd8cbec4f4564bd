#include "premiere_files.hpp"

#include <cstdint>

#include <fmt/format.h>

#include "premiere/timeline.hpp"

namespace tenon::test {
namespace {

constexpr std::int64_t second = premiere::ticks_per_second;

struct ClipSpec {
    int id = 0;
    std::string name;
    int start = 0;
    int end = 0;
    int source = 0;
    std::string in_item;
    std::string in_clip;
};

std::string clip_xml(const ClipSpec& clip) {
    const std::string start =
        clip.start == 0 ? "" : fmt::format("<Start>{}</Start>", clip.start * second);

    return fmt::format(R"(
<VideoClipTrackItem ObjectID="{0}"><ClipTrackItem><TrackItem>{2}<End>{3}</End></TrackItem>
  <SubClip ObjectRef="{0}1"/>{5}</ClipTrackItem></VideoClipTrackItem>
<SubClip ObjectID="{0}1"><Name>{1}</Name><Clip ObjectRef="{0}2"/></SubClip>
<VideoClip ObjectID="{0}2"><Clip><Source ObjectRef="{4}"/>{6}</Clip></VideoClip>)",
                       clip.id, clip.name, start, clip.end * second, clip.source, clip.in_item,
                       clip.in_clip);
}

}  // namespace

std::string film() {
    const std::string clips =
        clip_xml({11, "=Dawn &amp; \"dusk\"", 0, 2, 21,
                  R"(<ComponentOwner><Components ObjectRef="30"/></ComponentOwner>)",
                  "<InPoint>2540160000000</InPoint><OutPoint>3556224000000</OutPoint>"
                  "<PlaybackSpeed>2</PlaybackSpeed><PlayBackwards>true</PlayBackwards>"}) +
        clip_xml({12, "Off", 2, 3, 21, "<IsMuted>true</IsMuted>"}) +
        clip_xml({13, "Nest", 3, 5, 22}) +
        clip_xml({14, "Title", 2, 4, 23, "", R"(<TimeRemapping ObjectRef="99"/>)"}) +
        clip_xml({15, "Sound", 1, 6, 21});

    return R"(<?xml version="1.0" encoding="UTF-8"?>
<PremiereData Version="3"><Project ObjectRef="1"/>
<Project ObjectID="1"><Node><Properties><Panel ObjectID="2"/>
  <MZ.BuildVersion.Modified>25.1.0x73 - a date</MZ.BuildVersion.Modified></Properties></Node></Project>
<Sequence ObjectUID="film"><Name>Film</Name><MarkerOwner><Markers ObjectRef="40"/></MarkerOwner>
  <Node><Properties><MZ.ZeroPoint>914457600000000</MZ.ZeroPoint></Properties></Node>
  <TrackGroups><TrackGroup><Second ObjectRef="3"/></TrackGroup>
  <TrackGroup><Second ObjectRef="2"/></TrackGroup></TrackGroups></Sequence>
<Sequence ObjectUID="inner"><Name>Inner</Name>
  <Node><Properties><MZ.Sequence.VideoTimeDisplayFormat>102</MZ.Sequence.VideoTimeDisplayFormat>
  </Properties></Node><TrackGroups><TrackGroup><Second ObjectRef="4"/></TrackGroup></TrackGroups></Sequence>
<VideoTrackGroup ObjectID="2"><FrameRect>0,0,1920,1080</FrameRect><TrackGroup>
  <FrameRate>10160640000</FrameRate><Tracks><Track ObjectURef="v1"/><Track ObjectURef="v2"/></Tracks>
  </TrackGroup></VideoTrackGroup>
<AudioTrackGroup ObjectID="3"><TrackGroup><FrameRate>5292000</FrameRate>
  <Tracks><Track ObjectURef="a1"/></Tracks></TrackGroup></AudioTrackGroup>
<VideoTrackGroup ObjectID="4"><FrameRect>0,0,640,480</FrameRect>
  <TrackGroup><FrameRate>8475667200</FrameRate></TrackGroup></VideoTrackGroup>
<VideoClipTrack ObjectUID="v1"><ClipTrack><ClipItems><TrackItems><TrackItem ObjectRef="13"/>
  <TrackItem ObjectRef="11"/><TrackItem ObjectRef="12"/></TrackItems></ClipItems>
  <TransitionItems><TrackItems><TrackItem ObjectRef="16"/></TrackItems></TransitionItems>
  </ClipTrack></VideoClipTrack>
<VideoClipTrack ObjectUID="v2"><ClipTrack><Track><IsMuted>true</IsMuted></Track>
  <ClipItems><TrackItems><TrackItem ObjectRef="14"/></TrackItems></ClipItems></ClipTrack></VideoClipTrack>
<AudioClipTrack ObjectUID="a1"><ClipTrack><Track><IsLocked>true</IsLocked>
  <Node><Properties><MZ.TrackName>Voice</MZ.TrackName></Properties></Node></Track>
  <ClipItems><TrackItems><TrackItem ObjectRef="15"/></TrackItems></ClipItems></ClipTrack></AudioClipTrack>
<VideoTransitionTrackItem ObjectID="16"><TransitionTrackItem><TrackItem><End>254016000000</End></TrackItem>
  <DisplayName>Cross Dissolve</DisplayName></TransitionTrackItem></VideoTransitionTrackItem>
<VideoMediaSource ObjectID="21"><MediaSource><Media ObjectURef="shot"/></MediaSource></VideoMediaSource>
<VideoSequenceSource ObjectID="22"><SequenceSource><Sequence ObjectURef="inner"/></SequenceSource>
  </VideoSequenceSource>
<VideoMediaSource ObjectID="23"><MediaSource><Media ObjectURef="title"/></MediaSource></VideoMediaSource>
<Media ObjectUID="shot"><FilePath>D:\Día\shot.mov</FilePath><OfflineReason>5</OfflineReason></Media>
<Media ObjectUID="spare"><FilePath>/spare.wav</FilePath><RelativePath>./spare.wav</RelativePath></Media>
<Media ObjectUID="title"><FilePath>1196574294</FilePath></Media>
<VideoComponentChain ObjectID="30"><ComponentChain><Components><Component ObjectRef="31"/>
  <Component ObjectRef="32"/><Component ObjectRef="33"/></Components></ComponentChain></VideoComponentChain>
<VideoFilterComponent ObjectID="31"><Component><Intrinsic>true</Intrinsic></Component></VideoFilterComponent>
<VideoFilterComponent ObjectID="32"><Component><Bypass>true</Bypass></Component></VideoFilterComponent>
<VideoFilterComponent ObjectID="33"><Component><DisplayName>Blur</DisplayName></Component></VideoFilterComponent>
<Markers ObjectID="40"><Markers><Marker><Second ObjectRef="41"/></Marker></Markers></Markers>
<Marker ObjectID="41"><DVAMarker>{"DVAMarker": {"mStartTime": {"ticks": 381024000000},
  "mDuration": {"ticks": 254016000000}, "mName": "One", "mType": "Chapter", "mComment": "a, b"}}
  </DVAMarker></Marker>)" +
           clips + "</PremiereData>";
}

}  // namespace tenon::test
