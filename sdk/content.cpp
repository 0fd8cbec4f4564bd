#include "tenon/sdk/content.hpp"

#include <algorithm>

#include "tenon/sdk/directory.hpp"

namespace tenon {
namespace {

std::string_view member_mode(const Member& member) {
    if (member.kind == ContentKind::directory) {
        return "directory";
    }
    return member.executable ? "executable" : "file";
}

Content content_of_regular_file(const Path& path) {
    File file = File::open(path, Links::refuse);
    return Content::of_file(file);
}

}  // namespace

Content Content::of_bytes(std::string_view bytes) {
    return {.size = bytes.size(), .sha256 = Digest::of(bytes)};
}

Content Content::of_file(File& file) {
    Content content{.executable = file.opened_status().executable};
    Hasher hasher;
    file.read_blocks([&](std::string_view block) {
        hasher.add(block);
        content.size += block.size();
    });
    content.sha256 = hasher.finish();
    return content;
}

Content Content::of_members(std::vector<Member> members) {
    std::ranges::sort(members, {}, &Member::path);

    Content content{.kind = ContentKind::directory};
    Hasher hasher;
    hasher.add_field("tenon.directory/1");
    for (const Member& member : members) {
        hasher.add_field(member_mode(member));
        hasher.add_field(member.sha256.hex());
        hasher.add_field(member.path);
        content.size += member.size;
    }
    content.sha256 = hasher.finish();
    content.members = std::move(members);
    return content;
}

Content Content::of_path(const Path& path) {
    if (!status_of(path, Links::refuse).is_directory()) {
        return content_of_regular_file(path);
    }

    std::vector<Member> members;
    for (const DirectoryEntry& entry : list_below(path)) {
        if (entry.type == FileType::directory) {
            members.push_back({.path = entry.name, .kind = ContentKind::directory});
        } else {
            members.push_back(content_of_regular_file(path / entry.name).as_member(entry.name));
        }
    }
    return of_members(std::move(members));
}

Member Content::as_member(std::string path) const {
    return {.path = std::move(path), .size = size, .sha256 = sha256, .executable = executable};
}

std::vector<Member> Content::files_at(const std::string& path) const {
    if (kind == ContentKind::file) {
        return {as_member(path)};
    }

    std::vector<Member> files;
    for (const Member& member : members) {
        if (member.kind == ContentKind::file) {
            files.push_back(member);
            files.back().path = path + '/' + member.path;
        }
    }
    return files;
}

}  // namespace tenon
