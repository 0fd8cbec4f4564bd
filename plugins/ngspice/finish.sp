*ng_script
* Writes every plot but the constants to one file, each under its short name, such as ac1.
set filetype=binary appendwrite plainwrite
unset nopadding keep#branch
foreach tenon_plot $plots
  strcmp tenon_differs $tenon_plot const
  if $tenon_differs <> 0
    setplot $tenon_plot
    set curplotname = $tenon_plot
    write tenon-ngspice/plots.raw
  end
end
echo
echo tenon: finished
