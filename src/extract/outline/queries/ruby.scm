(comment) @comment

(method name: (_) @name) @definition.method
(singleton_method name: (_) @name) @definition.method
(class name: (_) @declarator) @definition.class
(module name: (_) @declarator) @definition.namespace
(assignment left: (constant) @name) @definition.const
(call
  !receiver
  method: (identifier) @ignore
  arguments: (argument_list (simple_symbol) @name)
  (#any-of? @ignore "attr_reader" "attr_writer" "attr_accessor")) @definition.property

; private def name … end
(call arguments: (argument_list . [(method) (singleton_method)] @wrapped)) @wrapper

(call
  !receiver
  method: (identifier) @ignore
  arguments: (argument_list . (string) @import)
  (#any-of? @ignore "require" "require_relative" "load"))

(call receiver: (constant) @name method: (identifier) @ignore (#eq? @ignore "new")) @reference.call
(call
  receiver: (scope_resolution name: (_) @name)
  method: (identifier) @ignore
  (#eq? @ignore "new")) @reference.call
