#include "Containers/UnrealString.h"

#include <algorithm>
#include <cstdarg>
#include <cstring>
#include <cwctype>
#include <filesystem>

std::string StandInNarrow(const TCHAR* Text) { return std::filesystem::path(Text).string(); }

std::u16string StandInWiden(const char* Text) { return std::filesystem::path(Text).u16string(); }

bool StandInSameButForCase(const std::u16string& A, const std::u16string& B) {
    return std::ranges::equal(A, B, [](TCHAR X, TCHAR Y) { return std::towlower(X) == std::towlower(Y); });
}

std::u16string StandInFormat(const TCHAR* Format, ...) {
    const std::string Pattern = StandInNarrow(Format);
    std::string Text;
    va_list Arguments;
    va_start(Arguments, Format);
    for (size_t At = 0; At < Pattern.size(); ++At) {
        if (Pattern[At] != '%') {
            Text += Pattern[At];
            continue;
        }
        const size_t End = Pattern.find_first_of("%sduxfg", At + 1);
        const std::string Field = Pattern.substr(At, End - At + 1);
        char Number[400] = "%";
        if (Field == "%s")
            Text += StandInNarrow(va_arg(Arguments, const TCHAR*)), Number[0] = 0;
        else if (std::strchr("fg", Field.back()))
            std::snprintf(Number, sizeof Number, Field.c_str(), va_arg(Arguments, double));
        else if (Field.find("ll") != std::string::npos)
            std::snprintf(Number, sizeof Number, Field.c_str(), va_arg(Arguments, int64));
        else if (Field != "%%")
            std::snprintf(Number, sizeof Number, Field.c_str(), va_arg(Arguments, int32));
        Text += Number;
        At = End;
    }
    va_end(Arguments);
    return StandInWiden(Text.c_str());
}
