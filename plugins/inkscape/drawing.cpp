#include "drawing.hpp"

#include <fmt/format.h>

#include "attributes.hpp"
#include "embedded_pictures.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "text.hpp"

namespace tenon::inkscape {
namespace {

void require_named_objects(const XmlIds& ids, const json::object& fields) {
    if (const json::value* object = fields.if_contains("object")) {
        ids.at(object->as_string(), "/object");
    }
    if (const json::value* measured = fields.if_contains("measure")) {
        for (std::size_t index = 0; index < measured->as_array().size(); ++index) {
            ids.at(measured->at(index).as_string(), fmt::format("/measure/{}", index));
        }
    }
}

}  // namespace

pugi::xml_document read_drawing(const ModelFile& file) {
    const std::string name = file.seen_as.string();

    pugi::xml_document drawing = read_editable_xml(file.location.value(), "svg", name, "/drawing");
    require_whole_embedded_pictures(drawing, name);
    return drawing;
}

// A text that is set loses all spans but one, so the ids are looked up anew for each.
void edit_drawing(pugi::xml_document& drawing, const std::string& name,
                  const json::object& fields) {
    for (const json::key_value_pair& text : fields.at("text").as_object()) {
        const std::string pointer = "/text" + pointer_step(text.key());
        set_text(XmlIds(drawing, name).at(text.key(), pointer), option_text(text.value()), pointer);
    }

    const XmlIds ids(drawing, name);
    for (const json::key_value_pair& element : fields.at("attributes").as_object()) {
        const std::string pointer = "/attributes" + pointer_step(element.key());
        const pugi::xml_node found = ids.at(element.key(), pointer);

        for (const json::key_value_pair& attribute : element.value().as_object()) {
            set_attribute(found, attribute.key(), option_text(attribute.value()),
                          pointer + pointer_step(attribute.key()));
        }
    }
    require_named_objects(ids, fields);
}

}  // namespace tenon::inkscape
