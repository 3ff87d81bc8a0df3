#include "gen/report/assets.hpp"

namespace tilebase::assets {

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
