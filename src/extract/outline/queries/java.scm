[(line_comment) (block_comment)] @comment
[(annotation) (marker_annotation)] @decorator

(record_declaration name: (_) @name) @definition.class
(enum_declaration name: (_) @name) @definition.enum
(enum_constant name: (_) @name) @definition.const
(annotation_type_declaration name: (_) @name) @definition.interface
(annotation_type_element_declaration name: (_) @name) @definition.method
(constructor_declaration name: (_) @name) @definition.method
(compact_constructor_declaration name: (_) @name) @definition.method
(field_declaration declarator: (_ name: (_) @name)) @definition.property
(constant_declaration declarator: (_ name: (_) @name)) @definition.property

(import_declaration [(identifier) (scoped_identifier)] @import (asterisk)? @import)

(object_creation_expression
  type: [
    (type_identifier) @name
    (scoped_type_identifier (type_identifier) @name .)
    (generic_type [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .)])
  ]) @reference.call
