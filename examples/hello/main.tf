# A first configuration. It uses only the built-in terraform_data, so nothing is downloaded and nothing real is made.

variable "names" {
  description = "Whom to greet."
  type        = set(string)
  default     = ["world", "Terrane"]
}

resource "terraform_data" "greeting" {
  for_each = var.names
  input    = "Hello, ${each.key}!"
}

output "greetings" {
  value = [for greeting in terraform_data.greeting : greeting.output]
}
