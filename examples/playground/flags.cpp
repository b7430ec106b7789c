#include "flags.hpp"

#include "app.hpp"

#include <cstdlib>

namespace playground {
namespace {

/// Gives what is wrong with the value, or nothing.
std::string set_flag(flags& parsed, const std::string& name, const std::string& value) {
    if (name == "--scene") {
        const auto index = find_scene(value);
        parsed.scene = index.value_or(0);
        return index ? "" : "must be lanes, bricks, bird or racer";
    }
    if (name == "--seconds") {
        char* end = nullptr;
        parsed.length = evenstep::from_seconds(std::strtod(value.c_str(), &end));
        return *end == '\0' && parsed.length > evenstep::duration{0} ? "" : "must be a number above zero";
    }
    parsed.screenshot = value;
    const std::string ending = value.size() > 4 ? value.substr(value.size() - 4) : "";
    return ending == ".bmp" || ending == ".BMP" ? "" : "must be a file name that ends in .bmp";
}

} // namespace

flags parse_flags(const std::vector<std::string>& arguments) {
    flags parsed;
    for (std::size_t i = 0; i < arguments.size() && parsed.error.empty(); ++i) {
        const std::string& name = arguments[i];
        if (name == "--help") {
            parsed.help = true;
        } else if (name != "--scene" && name != "--seconds" && name != "--screenshot") {
            parsed.error = "unknown argument '" + name + "'";
        } else if (++i == arguments.size()) {
            parsed.error = name + " needs a value";
        } else if (const std::string fault = set_flag(parsed, name, arguments[i]); !fault.empty()) {
            parsed.error.append(name)
                .append(" ")
                .append(fault)
                .append(", not '")
                .append(arguments[i])
                .append("'");
        }
    }
    return parsed;
}

} // namespace playground
