#include "gen/report/assets.hpp"

#include "lookup/os/embedded.hpp"

namespace tilebase {
std::span<const EmbeddedFile> web_files();
}

namespace tilebase::assets {

const std::string_view page_css = content_of(web_files(), "page.css");
const std::string_view page_html = content_of(web_files(), "page.html");
const std::string_view player_html = content_of(web_files(), "player.html");
const std::string_view player_js = content_of(web_files(), "player.js");
const std::string_view puzzle_js = content_of(web_files(), "puzzle.js");
const std::string_view declarations_d_ts = content_of(web_files(), "declarations.d.ts");

std::string filled(std::string_view page,
                   std::initializer_list<std::pair<std::string_view, std::string>> values) {
  std::string text(page);
  for (const auto& [name, value] : values) {
    const std::string mark = "{{" + std::string(name) + "}}";
    for (std::size_t at = text.find(mark); at != std::string::npos;
         at = text.find(mark, at + value.size())) {
      text.replace(at, mark.size(), value);
    }
  }
  return text;
}

std::string with_import(std::string_view module, std::string_view source) {
  const std::size_t begin = module.find("\nimport ") + 1;
  return std::string(module).replace(begin, module.find(';', begin) + 1 - begin, source);
}

}  // namespace tilebase::assets
