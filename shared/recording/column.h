#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace jetbench {

/// Memory that goes straight back to the system with its last owner. malloc would keep what a column has outgrown.
/// The first `expectedBytes` get huge pages where the system has them, which are much faster to fill.
std::shared_ptr<void> mapPages(std::size_t bytes, std::size_t expectedBytes);

/// An append-only array that copies in constant time.
///
/// A copy shares the storage and sees only what was there when it was made. The original may go on growing in
/// another thread, since it writes nowhere but past that point. This is how a growing recording reaches the window
/// without locks and without copying samples.
template <typename T>
class Column {
public:
    Column() = default;
    ~Column() = default;

    // A copy owns no spare room, so appending to it moves it to storage of its own.
    Column(const Column& other) : m_storage(other.m_storage), m_size(other.m_size), m_capacity(other.m_size) {}
    Column(Column&& other) noexcept { swap(other); }
    Column& operator=(Column other) noexcept
    {
        swap(other);
        return *this;
    }

    void append(T value)
    {
        if (m_size == m_capacity) {
            moveTo(std::max<std::size_t>(64, 4 * m_size), m_size);
        }
        m_storage.get()[m_size++] = std::move(value);
    }

    /// Makes room for about that many values in all, so that the column need not move again on its way there.
    void expect(std::size_t count)
    {
        if (count > m_capacity) {
            moveTo(count + (count / 4), count);
        }
    }

    std::span<const T> values() const { return {m_storage.get(), m_size}; }
    const T& operator[](std::size_t index) const { return m_storage.get()[index]; }
    std::size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }

private:
    using Array = T[]; // NOLINT(modernize-avoid-c-arrays): shared_ptr's way to own an array
    static constexpr std::size_t leastMappedBytes = 1U << 16U;

    void swap(Column& other) noexcept
    {
        std::swap(m_storage, other.m_storage);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    void moveTo(std::size_t capacity, std::size_t expectedCount)
    {
        // Left uninitialised, the spare room takes no physical memory. Copies do, so they are kept few.
        const auto bytes = capacity * sizeof(T);
        auto larger = std::is_trivial_v<T> && bytes >= leastMappedBytes
                          ? std::static_pointer_cast<Array>(mapPages(bytes, expectedCount * sizeof(T)))
                          : std::make_shared_for_overwrite<Array>(capacity);
        std::ranges::copy(values(), larger.get());
        m_storage = std::move(larger);
        m_capacity = capacity;
    }

    std::shared_ptr<Array> m_storage;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace jetbench
