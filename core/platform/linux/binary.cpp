#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <elfutils/libdwelf.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "core/platform/file.h"
#include "core/platform/symbols.h"
#include "core/platform/system.h"

namespace zs {
namespace {

/// libdwfl would do more of this, but may ask a debuginfod server, and so tell it what is being profiled.
struct ElfFile {
    /// Null unless it is an ELF file, and has the build id if one is wanted.
    static std::unique_ptr<ElfFile> open(const std::filesystem::path& path, std::string_view wanted) try {
        constexpr std::uint64_t kMostBytes = std::uint64_t{8} << 30;
        static const bool kIsReady = elf_version(EV_CURRENT) != EV_NONE;
        const FileInfo info = infoOf(path);
        if (!kIsReady || !path.is_absolute() || !info.isRegular() || info.size == 0 || info.size > kMostBytes)
            return nullptr;
        auto own = std::make_unique<ElfFile>();
        own->file = File::toRead(path);
        own->elf.reset(elf_begin(static_cast<int>(own->file.handle()), ELF_C_READ, nullptr));
        if (elf_kind(own->elf.get()) != ELF_K_ELF) return nullptr;
        const void* bytes = nullptr;
        if (const ssize_t size = dwelf_elf_gnu_build_id(own->elf.get(), &bytes); size > 0)
            own->buildId = absl::BytesToHexString({static_cast<const char*>(bytes), static_cast<std::size_t>(size)});
        return wanted.empty() || wanted == own->buildId ? std::move(own) : nullptr;
    } catch (const SystemError&) {
        return nullptr;
    }

    template <class Visit>
    void forEachSection(Visit visit) const {
        GElf_Shdr header;
        for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
            if (gelf_getshdr(section, &header) != nullptr) visit(section, header);
        }
    }

    File file;
    std::unique_ptr<Elf, int (*)(Elf*)> elf{nullptr, elf_end};
    std::string buildId;
};

class ElfBinary final : public Binary {
public:
    ElfBinary(std::unique_ptr<ElfFile> code, std::unique_ptr<ElfFile> debug)
        : code_(std::move(code)), debug_(std::move(debug)) {
        Elf* const elf = (code_ ? code_ : debug_)->elf.get();
        if (GElf_Ehdr header; gelf_getehdr(elf, &header) != nullptr)
            machine = header.e_machine == EM_X86_64    ? Machine::X64
                      : header.e_machine == EM_AARCH64 ? Machine::Arm64
                                                       : Machine::Other;
        GElf_Phdr segment;
        for (int index = 0; gelf_getphdr(elf, index, &segment) != nullptr; ++index) {
            if (segment.p_type != PT_LOAD) continue;
            base = segment.p_vaddr;
            break;
        }
        for (const ElfFile* file : {code_.get(), debug_.get()}) {
            if (file != nullptr) addFunctions(*file);
        }
        // Of several names for one function, the one with the fewest underscores before it is found.
        std::ranges::stable_sort(functions, {}, [](const Function& each) {
            return std::pair(each.address, SIZE_MAX - each.symbol.find_first_not_of('_'));
        });
    }

    std::vector<Place> placesAt(std::uint64_t address) override {
        Dwarf_Die unit;
        Dwarf_Line* const line = findUnit(address, unit) ? dwarf_getsrc_die(&unit, address) : nullptr;
        if (line == nullptr) return {};
        Dwarf_Attribute attribute;
        const char* const folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
        std::vector<Place> places;
        const auto add = [&](const char* file, std::uint64_t number) {
            if (file != nullptr && number > 0)
                places.push_back(
                    {(std::filesystem::path(folder != nullptr ? folder : "") / file).lexically_normal().string(),
                     static_cast<std::uint32_t>(number)});
        };
        int number = 0;
        dwarf_lineno(line, &number);
        add(dwarf_linesrc(line, nullptr, nullptr), static_cast<std::uint64_t>(number));
        Dwarf_Files* files = nullptr;
        if (dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return places;
        for (Dwarf_Die scope : scopesAt(unit, address)) {
            Dwarf_Word file = 0;
            Dwarf_Word called = 0;
            if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine &&
                dwarf_formudata(dwarf_attr(&scope, DW_AT_call_file, &attribute), &file) == 0 &&
                dwarf_formudata(dwarf_attr(&scope, DW_AT_call_line, &attribute), &called) == 0)
                add(dwarf_filesrc(files, file, nullptr, nullptr), called);
        }
        return places;
    }

    std::string bytesOf(const Function& function) override {
        constexpr std::uint64_t kMostBytes = 4 << 20;
        std::string bytes;
        if (!code_ || function.size > kMostBytes) return bytes;
        code_->forEachSection([&](Elf_Scn*, const GElf_Shdr& header) {
            if (header.sh_type != SHT_PROGBITS || (header.sh_flags & SHF_EXECINSTR) == 0 ||
                function.address - header.sh_addr >= header.sh_size)
                return;
            bytes.resize(function.size);
            bytes.resize(code_->file.readAt(header.sh_offset + function.address - header.sh_addr, bytes));
        });
        return bytes;
    }

private:
    void addFunctions(const ElfFile& file) {
        file.forEachSection([&](Elf_Scn* section, const GElf_Shdr& header) {
            Elf_Data* const table =
                header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM ? elf_getdata(section, nullptr) : nullptr;
            GElf_Sym symbol;
            for (int index = 0; table != nullptr && gelf_getsym(table, index, &symbol) != nullptr; ++index) {
                const char* const name = elf_strptr(file.elf.get(), header.sh_link, symbol.st_name);
                if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size > 0 && name != nullptr)
                    functions.push_back({symbol.st_value, symbol.st_size, name});
            }
        });
    }

    /// clang writes no index of addresses, so each unit is asked.
    bool findUnit(std::uint64_t address, Dwarf_Die& unit) {
        if (!std::exchange(hasTriedDwarf_, true))
            dwarf_.reset(dwarf_begin_elf((debug_ ? debug_ : code_)->elf.get(), DWARF_C_READ, nullptr));
        if (!dwarf_) return false;
        if (lastUnit_ && dwarf_haspc(&*lastUnit_, address) == 1) {
            unit = *lastUnit_;
            return true;
        }
        for (Dwarf_CU* each = nullptr;
             dwarf_get_units(dwarf_.get(), each, &each, nullptr, nullptr, &unit, nullptr) == 0;) {
            if (dwarf_haspc(&unit, address) != 1) continue;
            lastUnit_ = unit;
            return true;
        }
        return false;
    }

    /// Innermost first. dwarf_getscopes() alone leaves the first inlined call for the place where that was defined.
    static std::vector<Dwarf_Die> scopesAt(Dwarf_Die& unit, std::uint64_t address) {
        const auto take = [](int count, Dwarf_Die* list) {
            const std::unique_ptr<Dwarf_Die, void (*)(void*)> owned(list, std::free);
            return std::vector<Dwarf_Die>(list, list + std::max(count, 0));
        };
        Dwarf_Die* list = nullptr;
        int count = dwarf_getscopes(&unit, address, &list);
        std::vector<Dwarf_Die> lexical = take(count, std::exchange(list, nullptr));
        count = lexical.empty() ? 0 : dwarf_getscopes_die(lexical.data(), &list);
        return take(count, list);
    }

    std::unique_ptr<ElfFile> code_;
    std::unique_ptr<ElfFile> debug_;
    std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_{nullptr, dwarf_end};
    bool hasTriedDwarf_ = false;
    std::optional<Dwarf_Die> lastUnit_;
};

}  // namespace

std::unique_ptr<Binary> Binary::open(const std::filesystem::path& path, std::string_view buildId) {
    std::string id = absl::AsciiStrToLower(std::string(buildId));
    std::unique_ptr<ElfFile> code = ElfFile::open(path, id);
    if (code) id = code->buildId;
    const bool isId = id.size() > 2 && id.find_first_not_of("0123456789abcdef") == std::string::npos;
    std::unique_ptr<ElfFile> debug =
        isId ? ElfFile::open("/usr/lib/debug/.build-id/" + id.substr(0, 2) + "/" + id.substr(2) + ".debug", id)
             : nullptr;
    return code || debug ? std::make_unique<ElfBinary>(std::move(code), std::move(debug)) : nullptr;
}

}  // namespace zs
