#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jetbench::agent {

/// The 64-bit FNV-1a hash, for names on disk. Unlike std::hash, it is the same with every compiler and library, and
/// however its input is cut into parts. It is no defence against a file that was made to collide.
class Digest {
public:
    Digest& add(std::string_view bytes)
    {
        for (const unsigned char byte : bytes) {
            m_state = (m_state ^ byte) * 0x100000001B3;
        }
        return *this;
    }

    std::string text() const { return std::to_string(m_state); }

private:
    std::uint64_t m_state = 0xCBF29CE484222325;
};

} // namespace jetbench::agent
