# Writes OUTPUT, the source file behind core/base/embedded.h, from FILES. Each is named by its path under BUILD or SOURCE.
set(index 0)
foreach(file IN LISTS FILES)
  string(REPLACE "${BUILD}/" "" name ${file})
  string(REPLACE "${SOURCE}/" "" name ${name})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND arrays "const char k${index}[] = {${bytes}};\n")
  string(APPEND entries "{\"${name}\", {k${index}, sizeof k${index}}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/base/embedded.h\"
namespace {
${arrays}constexpr zs::EmbeddedFile kFiles[] = {\n${entries}};
}
std::span<const zs::EmbeddedFile> zs::embeddedFiles() { return kFiles; }
")
