# Writes OUTPUT, a C++ file that defines built_in_tables() from the tables in FOLDER.
file(GLOB tables RELATIVE "${FOLDER}" "${FOLDER}/*.tlb")
list(LENGTH tables count)
set(arrays "")
set(entries "")
foreach(table IN LISTS tables)
  string(MAKE_C_IDENTIFIER "table_${table}" name)
  file(READ "${FOLDER}/${table}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND arrays "constexpr std::uint8_t ${name}[] = \"${escaped}\";\n")
  string(APPEND entries "  {\"${table}\", {${name}, sizeof ${name} - 1}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"lookup/table/built_in.hpp\"
namespace tilebase {
namespace {
${arrays}constexpr std::array<BuiltInTable, ${count}> tables{{
${entries}}};
}
std::span<const BuiltInTable> built_in_tables() { return tables; }
}
")
