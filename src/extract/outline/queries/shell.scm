(comment) @comment

(function_definition name: (_) @name) @definition.function
(program
  [
    (variable_assignment name: (variable_name) @name)
    (declaration_command (variable_assignment name: (variable_name) @name))
  ] @definition.variable
  (#match? @name "^[A-Z][A-Z0-9_]*$"))

(command name: (command_name (word) @ignore) . argument: (_) @import (#any-of? @ignore "source" "."))

(command
  name: (command_name (word) @name)
  (#not-any-of? @name ":" "break" "continue" "exit" "false" "return" "set" "shift" "true")) @reference.call
