#include "sharing_project.hpp"
#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(sign_tests)

namespace {

/// Writes the files `payload`, `message` and `signature` from the first envelope.
constexpr const char* opening_script = R"(
import base64, json, pathlib

envelope = json.loads(open("outputs/latest/signatures.intoto.jsonl").readline())
kind, payload = envelope["payloadType"].encode(), base64.b64decode(envelope["payload"], validate=True)
assert kind == b"application/vnd.in-toto+json"
pathlib.Path("payload").write_bytes(payload)
pathlib.Path("message").write_bytes(b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(payload), payload))
pathlib.Path("signature").write_bytes(base64.b64decode(envelope["signatures"][0]["sig"]))
)";

/// Prints an envelope around the file `payload`, with a signature by each key named.
constexpr const char* enveloping_script = R"(
import base64, json, pathlib, subprocess, sys

kind, payload = b"application/vnd.in-toto+json", pathlib.Path("payload").read_bytes()
pathlib.Path("message").write_bytes(b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(payload), payload))
encode = lambda data: base64.urlsafe_b64encode(data).decode()
sign = lambda key: subprocess.check_output(
    ["openssl", "pkeyutl", "-sign", "-rawin", "-in", "message", "-inkey", key])
print(json.dumps({"payloadType": kind.decode(), "payload": encode(payload),
                  "signatures": [{"sig": encode(sign(key))} for key in sys.argv[1:]]}))
)";

struct SignedRun : SharingProject {
    SignedRun() {
        make_key("ann");
        make_key("bob");
        signing = reply_to({"sign", latest, "--key", "ann.pem"});
    }

    std::string python(const char* script, Words arguments = {}) const {
        arguments.insert(arguments.begin(), {system_python, "-c", script});
        const Finished finished = run_program({.argv = arguments, .directory = directory()});
        BOOST_TEST_REQUIRE(finished.status == 0, finished.err);
        return finished.out;
    }

    const std::string name = "signatures.intoto.jsonl";
    const std::string file = latest + '/' + name;
    json::value signing;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(openssl_accepts_a_statement_about_the_seal, SignedRun) {
    python(opening_script);
    BOOST_TEST(contains(
        shell(
            "openssl pkeyutl -verify -pubin -inkey ann.pub -rawin -in message -sigfile signature"),
        "Signature Verified Successfully"));

    const json::value statement = parse_json(read("payload"));
    BOOST_TEST(statement.at("_type").as_string().c_str() == "https://in-toto.io/Statement/v1");
    BOOST_TEST(compact_json(statement.at("subject")) ==
               R"([{"name":"SHA256SUMS","digest":{"sha256":")" +
                   Digest::of(read(latest + "/SHA256SUMS")).hex() + "\"}}]");
    BOOST_TEST(signing.at("key_id").as_string().c_str() ==
               Digest::of(shell("openssl pkey -pubin -in ann.pub -outform der")).hex());
}

BOOST_FIXTURE_TEST_CASE(each_key_that_is_demanded_must_have_signed, SignedRun) {
    const Words both = {"verify", "--key", "ann.pub", "--key", "bob.pub", latest};
    BOOST_TEST(outcome({"verify", latest, "--key", "ann.pub"}) == "ok");
    BOOST_TEST(outcome(both) == "1 SIGNATURE_MISSING " + name);

    BOOST_TEST(contains(tenon({"sign", latest, "--key", "ann.pem"}).out, "signed already"));
    reply_to({"sign", latest, "--key", "bob.pem"});
    BOOST_TEST(reply_to(both).at("signers").as_array().size() == 2);
    BOOST_TEST(split_lines(read(file)).size() == 2);

    remove_tree(path(file));
    BOOST_TEST(outcome({"verify", latest}) == "ok");
    BOOST_TEST(outcome(both) == "1 SIGNATURE_MISSING " + name);
}

BOOST_FIXTURE_TEST_CASE(a_signature_survives_promotion_and_export, SignedRun) {
    reply_to({"promote", latest, "make", "out", "s/{n}"});
    reply_to({"export", latest, "copy"});
    reply_to({"sign", "copy", "--key", "bob.pem"});
    reply_to({"export", "copy", "copy.zip", "--ro-crate"});

    shell("rm -rf outputs copy s; LC_ALL=C.UTF-8 unzip -q copy.zip -d far");
    BOOST_TEST(outcome({"verify", "far", "--strict", "--key", "ann.pub", "--key", "bob.pub"}) ==
               "ok");
}

BOOST_FIXTURE_TEST_CASE(a_run_rewritten_with_its_seal_fails, SignedRun) {
    rewrite(latest, "\"fail_fast\": false", "\"fail_fast\": true");
    BOOST_TEST(outcome({"verify", latest, "--key", "ann.pub"}) == "1 SIGNATURE_INVALID " + name);

    remove_tree(path(file));
    BOOST_TEST(outcome({"verify", latest, "--strict"}) == "ok", "the rewriting is consistent");

    reply_to({"sign", latest, "--key", "bob.pem"});
    BOOST_TEST(outcome({"verify", latest, "--key", "ann.pub"}) == "1 SIGNATURE_MISSING " + name);
}

BOOST_FIXTURE_TEST_CASE(a_damaged_line_fails_even_without_a_key, SignedRun) {
    const std::string line = read(file);
    const auto flipped_after = [&](const std::string& key, std::size_t distance) {
        std::string text = line;
        char& digit = text.at(text.find(key) + key.size() + distance);
        digit = digit == 'A' ? 'B' : 'A';
        return text;
    };

    for (
        const std::string& text :
        {flipped_after("\"sig\":\"", 5), flipped_after("\"payload\":\"", 320),
         flipped_after("\"payloadType\":\"", 0), line.substr(0, 90), line + " ", line + "{}\n",
         line + "[]\n",
         line +
             R"({"payloadType":"application/vnd.in-toto+json","payload":"=*","signatures":[{}]})"}) {
        write(file, text);
        BOOST_TEST(outcome({"verify", latest}) == "1 SIGNATURE_INVALID " + name, text);
    }
}

BOOST_FIXTURE_TEST_CASE(other_tools_may_add_signatures_and_statements, SignedRun) {
    python(opening_script);
    const std::string own = read(file);

    write(file, python(enveloping_script, {"bob.pem", "ann.pem"}));
    BOOST_TEST(outcome({"verify", latest, "--key", "bob.pub", "--key", "ann.pub"}) == "ok");

    edit("payload", "urn:tenon:run:1", "urn:example:rejection");
    write(file, own + python(enveloping_script, {"bob.pem"}));
    BOOST_TEST(outcome({"verify", latest, "--key", "ann.pub"}) == "ok");
    BOOST_TEST(outcome({"verify", latest, "--key", "bob.pub"}) == "1 SIGNATURE_MISSING " + name);
}

BOOST_FIXTURE_TEST_CASE(a_wrong_kind_of_key_is_told_apart, SignedRun) {
    shell(
        "openssl genpkey -algorithm ed448 -out other.pem; openssl pkey -in other.pem -pubout -out "
        "other.pub\n"
        "openssl genpkey -algorithm x25519 -out exchange.pem\n"
        "openssl pkey -in bob.pem -aes256 -passout pass:sesame -out locked.pem");
    const std::string before = read(file);

    const std::vector<Words> cases = {
        {"sign", "other.pem", "holds a key of the kind ED448, not Ed25519"},
        {"sign", "exchange.pem", "holds a key of the kind X25519"},
        {"sign", "ann.pub", "holds a public key, and signing needs the private one"},
        {"sign", "flow.yaml", "holds no private key"},
        {"sign", "absent.pem", "cannot be read: No such file"},
        {"sign", "outputs", "cannot be read: Is a directory"},
        {"sign", "locked.pem", "TENON_KEY_PASSPHRASE"},
        {"verify", "other.pub", "not Ed25519"},
        {"verify", "ann.pem", "holds a private key, not a public one"},
        {"verify", "flow.yaml", "holds no public key"}};

    for (const Words& words : cases) {
        const Finished refused = tenon({words[0], latest, "--key", words[1]});
        BOOST_TEST(refused.status == 2, words[1]);
        BOOST_TEST(contains(refused.err, words[2]));
    }
    BOOST_TEST(tenon({"sign", latest}).status == 2);

    env["TENON_KEY_PASSPHRASE"] = "wrong";
    BOOST_TEST(contains(tenon({"sign", latest, "--key", "locked.pem"}).err, "another passphrase"));
    BOOST_TEST(read(file) == before);

    env["TENON_KEY_PASSPHRASE"] = "sesame";
    reply_to({"sign", latest, "--key", "locked.pem"});
    BOOST_TEST(outcome({"verify", latest, "--key", "bob.pub"}) == "ok");
}

BOOST_AUTO_TEST_SUITE_END()
