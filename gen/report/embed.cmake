# Writes OUTPUT, a C++ file that defines what assets.hpp declares from the files in FOLDER.
set(definitions "")
foreach(file IN LISTS FILES)
  string(MAKE_C_IDENTIFIER "${file}" name)
  file(READ "${FOLDER}/${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND definitions "constexpr std::string_view ${name} = \"${escaped}\";\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"gen/report/assets.hpp\"
namespace tilebase::assets {
${definitions}}
")
