# Counts the memory and floating-point operations in each one-block loop of an
# IR file, but for the loops that a failed run-time check falls back to.

/^define / { name = $0; sub(/^[^@]*@/, "", name); sub(/\(.*/, "", name) }

/^[^ ;]+:/ { block = $1; sub(/:$/, "", block); split("", seen) }

/^  / {
  operation = $2 == "=" ? $3 : $1
  if (operation ~ /^(load|fdiv|fmul|fadd|store)$/ && $0 !~ /<[0-9]+ x /)
    seen[operation]++
  else if (operation ~ /^(load|store|call|tail|fdiv|fmul|fadd|fsub|fneg)$/)
    seen["other"]++
}

/^  br / && index($0, "label %" block ",") {
  loops++
  identity[loops] = $NF
  text[loops] = sprintf("%s: %d load, %d fdiv, %d fmul, %d fadd, %d store, %d other",
                        name, seen["load"], seen["fdiv"], seen["fmul"], seen["fadd"],
                        seen["store"], seen["other"])
}

/^![0-9]+ = / { node[$1] = $0 }
/^![0-9]+ = !\{!"weft.original"\}/ { original = $1 }

END {
  for (i = 1; i <= loops; i++)
    if (original == "" || node[identity[i]] !~ (" " original "[,}]"))
      print text[i]
}
