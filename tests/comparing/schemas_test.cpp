#include <set>

#include "comparing_project.hpp"
#include "tenon/cache/entry.hpp"
#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/promotion_records.hpp"
#include "tenon/evidence/record_schemas.hpp"
#include "tenon/evidence/run_records.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(schemas_tests)

namespace {

using Names = std::set<std::string>;

/// A place in a record's schema.
struct SchemaPlace {
    const json::value& root;
    const json::value& written;

    const json::object& followed() const {
        const json::value* reference = written.as_object().if_contains("$ref");
        return (reference != nullptr ? root.at_pointer(reference->as_string().subview(1)) : written)
            .as_object();
    }

    SchemaPlace inner(std::string_view keyword) const { return {root, followed().at(keyword)}; }

    Names names_in(std::string_view keyword) const {
        const json::value* list = followed().if_contains(keyword);
        const auto names = list != nullptr ? from_json<std::vector<std::string>>(*list)
                                           : std::vector<std::string>();
        return {names.begin(), names.end()};
    }
};

/// This reaches the fields and the enumerators that no run of a test has, such as Slurm's.
template <class T>
void check_describes(const SchemaPlace& place) {
    using namespace record_detail;

    if constexpr (Optional<T>) {
        check_describes<typename T::value_type>(place);
    } else if constexpr (List<T>) {
        check_describes<typename T::value_type>(place.inner("items"));
    } else if constexpr (std::is_enum_v<T>) {
        Names names;
        boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>(
            [&](auto enumerator) { names.insert(enumerator.name); });
        BOOST_TEST((place.names_in("enum") == names));
    } else if constexpr (boost::describe::has_describe_members<T>::value) {
        const json::object& properties = place.followed().at("properties").as_object();
        BOOST_TEST(properties.size() == boost::mp11::mp_size<Fields<T>>::value);

        boost::mp11::mp_for_each<Fields<T>>([&](auto field) {
            using Member = std::remove_cvref_t<decltype(std::declval<T>().*field.pointer)>;
            const std::string key(key_of(field.name));
            BOOST_TEST_INFO_SCOPE(key);
            BOOST_TEST_REQUIRE(properties.contains(key));

            if (!std::same_as<T, Fault>) {
                BOOST_TEST(place.names_in("required").contains(key) == !Optional<Member>);
            }
            check_describes<Member>({place.root, properties.at(key)});
        });
    }
}

template <class Record>
void check_schema_of(const std::string& version = Record().version) {
    BOOST_TEST_INFO_SCOPE(version);
    const json::value schema = evidence::record_schema(version).value();
    check_describes<Record>({schema, schema});
}

void check_fields_are_described(const json::value& root, const json::value& schema) {
    if (!schema.is_object()) {
        return;
    }
    if (const json::value* properties = schema.get_object().if_contains("properties")) {
        for (const json::key_value_pair& field : properties->as_object()) {
            const SchemaPlace place{root, field.value()};
            BOOST_TEST(place.followed().contains("description"), field.key_c_str());
        }
    }
    for (const json::key_value_pair& member : schema.get_object()) {
        check_fields_are_described(root, member.value());
    }
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_schemas_have_the_fields_of_the_structs_that_are_written) {
    using namespace evidence;

    check_schema_of<Manifest>();
    check_schema_of<Provenance>();
    check_schema_of<OutputIndex>();
    check_schema_of<Results>();
    check_schema_of<RunPlan>();
    check_schema_of<ReadSet>();
    check_schema_of<Event>("tenon.event/1");
    check_schema_of<Trace>();
    check_schema_of<AttemptList>();
    check_schema_of<InputIndex>();
    check_schema_of<NodeOutputIndex>();
    check_schema_of<Promotion>();
    check_schema_of<PromotionLedger>();
    check_schema_of<cache::EntryManifest>(cache::EntryManifest().manifest_version);
    check_schema_of<cache::EntryMeta>();
}

BOOST_AUTO_TEST_CASE(every_field_is_described_and_every_kind_is_in_the_manual) {
    const std::string manual = read_file(source_directory() / "docs/records.md");
    for (const evidence::RecordKind& kind : evidence::record_kinds()) {
        BOOST_TEST_INFO_SCOPE(kind.version);
        BOOST_TEST(manual.find('`' + kind.version + '`') != std::string::npos);

        const json::value schema = evidence::record_schema(kind.version).value();
        check_fields_are_described(schema, schema);
    }
}

BOOST_FIXTURE_TEST_CASE(the_program_lists_the_kinds_and_prints_each_in_one_piece,
                        ComparingProject) {
    BOOST_TEST(contains(shown({"schema", "records"}), "\ntenon.trace/1 A case's trace.json"));

    const Reply trace = ask({"schema", "tenon.trace/1"});
    BOOST_TEST(trace.at("/properties/status/$ref") == "\"#/$defs/status\"");
    BOOST_TEST(trace.at("/$defs/status/enum/1") == "\"cached\"");
    BOOST_TEST(!trace.json().at("$defs").as_object().contains("event"));

    BOOST_TEST(ask({"schema", "tenon.trace/1", "--expanded"}).status == 2);
    BOOST_TEST(ask({"schema", "tenon.trace/9"}).status != 0);
}

BOOST_AUTO_TEST_SUITE_END()
