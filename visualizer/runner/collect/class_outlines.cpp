#include "runner/collect/class_outlines.h"

#include <dwarf.h>

#include <algorithm>
#include <cstring>

namespace loopscope {
namespace {

constexpr std::size_t most_classes = 64;
constexpr int deepest_type = 8;

void for_children(Dwarf_Die* parent, const std::function<void(Dwarf_Die*)>& visit) {
  Dwarf_Die child;
  for (int end = dwarf_child(parent, &child); end == 0; end = dwarf_siblingof(&child, &child))
    visit(&child);
}

// Without a template's arguments, as in a call stack.
std::string plain_name_of(Dwarf_Die* entry) {
  const char* name = dwarf_diename(entry);
  return name ? std::string(name, std::strcspn(name, "<")) : "";
}

bool is_class(Dwarf_Die* entry) {
  return dwarf_tag(entry) == DW_TAG_class_type || dwarf_tag(entry) == DW_TAG_structure_type;
}

// The classes that an entry's type names: itself, what it points to, or what it is a container of.
void add_classes_named(Dwarf_Die* entry, std::vector<std::string>& names, int depth = 0) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  if (depth == deepest_type ||
      !dwarf_formref_die(dwarf_attr(entry, DW_AT_type, &attribute), &type)) {
    return;
  }
  if (!is_class(&type)) return add_classes_named(&type, names, depth + 1);
  if (std::ranges::count(names, plain_name_of(&type)) == 0) names.push_back(plain_name_of(&type));
  for_children(&type, [&](Dwarf_Die* part) {
    if (dwarf_tag(part) == DW_TAG_template_type_parameter && dwarf_tag(entry) != DW_TAG_inheritance)
      add_classes_named(part, names, depth + 1);
  });
}

ClassOutline outline_of(Dwarf_Die* entry, const std::string& scope) {
  ClassOutline outline{.name = scope + plain_name_of(entry)};
  for_children(entry, [&](Dwarf_Die* part) {
    if (dwarf_tag(part) == DW_TAG_inheritance) add_classes_named(part, outline.bases);
    if (dwarf_tag(part) == DW_TAG_member) add_classes_named(part, outline.holds);
    const std::string name = plain_name_of(part);
    if (dwarf_tag(part) == DW_TAG_subprogram && !dwarf_hasattr(part, DW_AT_artificial) &&
        !name.starts_with("operator") && std::ranges::count(outline.methods, name) == 0) {
      outline.methods.push_back(name);
    }
  });
  return outline;
}

void add_classes_in(Dwarf_Die* parent, const std::string& scope,
                    const std::function<bool(Dwarf_Die*)>& is_wanted,
                    std::vector<ClassOutline>& classes) {
  for_children(parent, [&](Dwarf_Die* entry) {
    if (dwarf_tag(entry) != DW_TAG_namespace && !is_class(entry)) return;
    const std::string name = plain_name_of(entry);
    if (name == "std" || name.starts_with("__")) return;
    if (is_class(entry)) {
      if (name.empty() || dwarf_hasattr(entry, DW_AT_declaration) || !is_wanted(entry)) return;
      ClassOutline outline = outline_of(entry, scope);
      if (!outline.methods.empty() && classes.size() < most_classes &&
          std::ranges::count(classes, outline.name, &ClassOutline::name) == 0) {
        classes.push_back(std::move(outline));
      }
    }
    add_classes_in(entry, name.empty() ? scope : scope + name + "::", is_wanted, classes);
  });
}

}  // namespace

void add_class_outlines(Dwarf_Die* unit, const std::function<bool(Dwarf_Die*)>& is_wanted,
                        std::vector<ClassOutline>& classes) {
  add_classes_in(unit, "", is_wanted, classes);
}

}  // namespace loopscope
