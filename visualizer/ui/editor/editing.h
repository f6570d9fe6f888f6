// What an editor's keys do to a buffer of C or C++.
#pragma once

#include "ui/editor/text_buffer.h"

namespace loopscope::editing {

// Where the cursor would go.
std::size_t word_before(const TextBuffer& buffer, std::size_t place);
std::size_t word_after(const TextBuffer& buffer, std::size_t place);
// The first letter of the cursor's line or, from there, the margin.
std::size_t home(const TextBuffer& buffer);

Selection word_at(const TextBuffer& buffer, std::size_t place);
// With the end of the last.
Selection whole_lines(const TextBuffer& buffer, Selection range);

// A '}' that begins a line is put under the line that opened its block.
void type(TextBuffer& buffer, std::string_view letter);
// Keeps the indentation, and adds a level after an opening bracket.
void break_line(TextBuffer& buffer);
// These erase the selection, if there is one.
void erase_before(TextBuffer& buffer, bool word);
void erase_after(TextBuffer& buffer, bool word);
// By the tabs or the number of spaces that the text already uses.
void indent(TextBuffer& buffer);
void unindent(TextBuffer& buffer);
void toggle_comment(TextBuffer& buffer);

// Whatever its line ends were, they become '\n'. Control codes that are not spacing go.
std::string as_buffer_text(std::string_view pasted);

// Letter case matters only if `wanted` has a capital.
std::vector<Selection> find_all(const TextBuffer& buffer, std::string_view wanted);
// The first match at or after `place`, or the last before it. The search wraps round.
std::optional<Selection> nearest_match(const std::vector<Selection>& matches, std::size_t place,
                                       bool backwards);

}  // namespace loopscope::editing
