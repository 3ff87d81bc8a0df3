// Files that the build has compiled into a library.
#pragma once

#include <span>
#include <string_view>

namespace tilebase {

struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

// Empty if there is no such file.
constexpr std::string_view content_of(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.content;
  }
  return {};
}

}  // namespace tilebase
